#!/usr/bin/env bash
# The body of action.yml: builds chargeonce, runs it in the current folder, and
# writes the annotations and the job summary. It exits with chargeonce's status.
set -euo pipefail

if ! command -v go >/dev/null; then
	echo "::error title=chargeonce::Go is not in PATH; run actions/setup-go before this step"
	exit 2
fi

# The service's own Go settings, and its Go version, are not the tool's.
chargeonce=$RUNNER_TEMP/chargeonce.exe # Windows needs the suffix, and others do not mind
(
	cd "$GITHUB_ACTION_PATH"
	GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false GOOS='' GOARCH='' go build -o "$chargeonce" ./cmd/chargeonce
) || exit 2

# A pull request is checked out merged into the latest commit of its target
# branch, which the base hash in the event can lag behind.
base=$INPUT_BASE
if [[ $base == auto ]]; then
	base=${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}
	base=${base:-${MERGE_GROUP_BASE:-none}}
fi

args=("-fail-on=$INPUT_FAIL_ON")
[[ $base == none ]] || args+=("-new-from-rev=$base")
[[ -z $INPUT_BASELINE ]] || args+=("-baseline=$INPUT_BASELINE")
[[ -z $INPUT_CONFIG ]] || args+=("-config=$INPUT_CONFIG")
[[ -z $INPUT_TAGS ]] || args+=("-tags=$INPUT_TAGS")
set -f # a pattern is not a glob
for pattern in $INPUT_PACKAGES; do
	if [[ $pattern == -* ]]; then
		echo "::error title=chargeonce::packages takes patterns, not flags"
		exit 2
	fi
	args+=("$pattern")
done

notes=$RUNNER_TEMP/chargeonce.log
status=0
annotations=$("$chargeonce" -format=github "${args[@]}" 2>"$notes") || status=$?

# The notes quote the pull request's code, which must not command the runner.
if [[ -s $notes ]]; then
	resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
	echo "::stop-commands::$resume"
	cat "$notes"
	echo "::$resume::"
fi

if [[ $annotations ]]; then
	echo "$annotations"
	# The other formats repeat the run, mostly from the cache. The worst status counts.
	also() {
		local again=0
		"$chargeonce" "-format=$1" "${args[@]}" 2>/dev/null || again=$?
		((again <= status)) || status=$again
	}
	also markdown >>"$GITHUB_STEP_SUMMARY"
	[[ -z $INPUT_SARIF_FILE ]] || also sarif >"$INPUT_SARIF_FILE"
else
	echo "::error title=chargeonce could not run::$(sed 's/%/%25/g' "$notes" | tr '\r\n' '  ')"
	printf '## chargeonce\n\nThe check could not run.\n' >>"$GITHUB_STEP_SUMMARY"
fi

# Indented lines are a code block, whatever they hold.
if [[ -s $notes ]]; then
	printf '\nNotes:\n\n'
	tr -d '\r' <"$notes" | sed -n '1,50s/^/    /p'
fi >>"$GITHUB_STEP_SUMMARY"
exit "$status"
