FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --uid 10001 soccer \
    && install -d -o soccer /data

USER soccer
WORKDIR /data
VOLUME /data
# The engine is compiled for the processor that runs it, so its cache is kept with the data.
ENV DATABASE_PATH=/data/paper-soccer.db XDG_CACHE_HOME=/data/cache

ENTRYPOINT ["paper-soccer"]
CMD ["run"]
