#!/usr/bin/env bash
# From a matrix to its edges and report, with curl and jq.
#   TIDENET_TOKEN=... discover.sh https://lab.example.org/tidenet genes.csv results
set -euo pipefail
server=${1%/} matrix=$2 out=$3

api() {
    : >"$answer"
    # The key goes in through a pipe, as every user of a machine can read its command lines.
    curl --silent --show-error --fail-with-body --retry 8 --retry-connrefused \
        --header @<(printf 'Authorization: Bearer %s' "$TIDENET_TOKEN") \
        --output "$answer" "$server/api/v1$1" "${@:2}" || { cat "$answer" >&2 && exit 1; }
}
answer=$(mktemp)
trap 'rm -f "$answer"' EXIT

quoted=$(sed 's/["\]/\\&/g' <<<"$matrix") # to curl, a comma or semicolon would end the name
api /datasets --form "file=@\"$quoted\""
request=$(jq '{analysis: "discover", inputs: {data: .id}, parameters: {seed: 1}}' "$answer")

# With this header, a request that curl repeats starts no second run.
api /runs --json "$request" --header "Idempotency-Key: $(jq -r .id "$answer")"
run=$(jq -r .id "$answer")

until api "/runs/$run" && jq -e .finished_at "$answer" >/dev/null; do sleep 1; done
if [[ $(jq -r .status "$answer") != succeeded ]]; then
    jq '.error // .status' "$answer" >&2
    exit 1
fi
jq -r '.findings[]' "$answer"

mkdir -p "$out"
api "/runs/$run/tables/edges.tsv" && cat "$answer" >"$out/edges.tsv"
api "/runs/$run/report.html" && cat "$answer" >"$out/report.html"
