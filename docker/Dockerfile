# Build from the top of the checkout: docker build -f docker/Dockerfile .
FROM python:3.11-slim AS build
# A few packages have no wheel for every processor.
RUN apt-get update && apt-get install -y --no-install-recommends g++
RUN python -m venv /opt/curbside
COPY requirements.txt /source/
RUN /opt/curbside/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN /opt/curbside/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 curbside && install -d -o curbside -g curbside -m 700 /data
COPY --from=build /opt/curbside /opt/curbside
ENV PATH=/opt/curbside/bin:$PATH CURBSIDE_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=10m CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz', timeout=10)"]
ENTRYPOINT ["curbside"]
CMD ["start", "--host", "0.0.0.0"]
