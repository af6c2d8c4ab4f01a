function __cere_candidates
    set -l current (commandline -ct)
    cere --complete (commandline -opc)[2..] "$current"
end
complete -c cere -a '(__cere_candidates)'
complete -c cere -f -n 'count (__cere_candidates) >/dev/null'
