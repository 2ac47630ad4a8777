"""Campaigns and their people."""
