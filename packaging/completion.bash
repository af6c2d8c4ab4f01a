# shellcheck shell=bash
_cere() {
    mapfile -t COMPREPLY < <(compgen -W "$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" | cut -f1)" -- "$2")
}
complete -o default -F _cere cere
