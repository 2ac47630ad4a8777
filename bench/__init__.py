"""Benchmarks. Each module runs by `python -m bench.NAME`, against a real server and its private PostgreSQL."""
