FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/cutline && /opt/cutline/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home cutline && install -d -o cutline -m 700 /data
COPY --from=build /opt/cutline /opt/cutline
ENV PATH=/opt/cutline/bin:$PATH CUTLINE_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=120s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
CMD ["cutline", "serve", "--host", "0.0.0.0"]
