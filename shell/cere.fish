# Cere's workspace telemetry for fish. A prompt runs builtins only; cere-report relays to the broker.

status is-interactive; or return 0

if test "$_cere_pid" != $fish_pid
    set -gu _cere_pid $fish_pid
    set -gu _cere_seq 0
    set -gu _cere_relay 0
    read -gu _cere_session </proc/sys/kernel/random/uuid
end
set -gu _cere_bin (path resolve (status dirname)/../../bin)
set -gu _cere_report $CERE_REPORT $_cere_bin/cere-report
if test -n "$CERE_RUNTIME_DIR"
    set -gu _cere_socket (string replace -r '^~' $HOME -- $CERE_RUNTIME_DIR)/telemetry.sock
else if string match -q '/*' -- "$XDG_RUNTIME_DIR"
    set -gu _cere_socket $XDG_RUNTIME_DIR/cere/telemetry.sock
else
    set -gu _cere_socket /tmp/cere-(command id -u)/telemetry.sock
end

# Fish restores $status and $pipestatus around event handlers, and ignores SIGPIPE. It cannot silence a
# redirection that fails, so each is tested first.
function _cere_postexec --on-event fish_postexec
    set -l code $status
    # Fish counts the commands that gave a status, which spares the cost of `math`.
    test $status_generation != $_cere_seq -a -S $_cere_socket; or return 0
    set -g _cere_seq $status_generation
    test -p /proc/$_cere_relay/fd/0; and read -l stat </proc/$_cere_relay/stat
    switch "$stat"
        case '* (cere-report) S *' '* (cere-report) R *' '* (cere-report) D *'
        case '* (cere-report) *'
            return 0 # It is stopped, and its pipe would fill up.
        case '*'
            test -x $_cere_report[1]; or return 0
            set -g _cere_relay (command $_cere_report[1] $fish_pid 2>/dev/null; or echo 0)
            test -p /proc/$_cere_relay/fd/0; or return 0
    end
    test -z "$fish_private_mode"; or set argv
    printf '\0s%s %s %s\0d%s\0c%s\0e\0' $_cere_session $_cere_seq $code $PWD "$argv" >>/proc/$_cere_relay/fd/0
end

function cere-run --wraps command --description 'Run a command, and give Cere its last lines of standard error'
    set -l program $CERE_RUN $_cere_bin/cere-run
    CERE_SHELL="$_cere_session "(math $status_generation + 1)" $fish_pid" command $program[1] $argv
end
