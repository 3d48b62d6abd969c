# One node. From the project's root: docker build -f conf/cluster/Dockerfile -t phtml .

FROM debian:12 AS build
COPY . /source
WORKDIR /source
RUN apt-get update && apt-get install -y --no-install-recommends make && make deb

FROM debian:12-slim
COPY --from=build /source/build/deb/ /packages/
RUN apt-get update \
    && apt-get install -y --no-install-recommends apache2 ca-certificates \
        /packages/libapache2-mod-phtml_*.deb /packages/phtml-cli_*.deb \
    && a2enmod rewrite headers && a2dismod status \
    && mkdir -p /srv/www && rm -r /packages /var/lib/apt/lists/*

ENV PHTML_ROOT=/srv/www
ENV PHTML_REDIS=tcp://redis:6379?persistent=1
ENV PHTML_HEALTH=/usr/share/phtml/health.phtml

# www-data
USER 33
EXPOSE 8080
STOPSIGNAL SIGWINCH
CMD ["apache2", "-f", "/usr/share/phtml/cluster/container.conf", "-DFOREGROUND"]
