FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/sandtable
COPY requirements.txt .
RUN /opt/sandtable/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/sandtable/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home sandtable
COPY --from=build /opt/sandtable /opt/sandtable
ENV PATH=/opt/sandtable/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/sandtable
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["sandtable", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-open"]
