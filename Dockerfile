FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o dist/tftriage ./cmd/bot

FROM alpine:3.22
RUN apk add --no-cache ca-certificates git tini \
    && adduser -D -u 10001 tftriage \
    && install -d -o tftriage -g tftriage -m 0700 /data
COPY --from=build /src/dist/tftriage /usr/local/bin/tftriage
USER 10001
ENV TFTRIAGE_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 8080
# tini reaps the processes that git leaves behind.
ENTRYPOINT ["tini", "--", "tftriage"]
CMD ["serve"]
