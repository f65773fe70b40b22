# Completion for bash. The program gives the candidates, then a line that says what to offer if
# there are none: ":0" for files, ":16" for folders, ":4" for nothing.

_kubecanon() {
    local line=${COMP_LINE:0:COMP_POINT} words candidate
    # COMP_WORDS would be split at each "=". The x keeps an empty last word.
    # shellcheck disable=SC2162 # a backslash quotes here, as on the command line
    read -a words <<<"${line}x"
    words[-1]=${words[-1]%x}
    # bash replaces only $2, which is the end of the last word.
    local kept=${words[-1]%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r candidate _; do
        case $candidate in
        :0) compopt -o default ;;
        :16) compopt -o dirnames ;;
        :*) ;;
        *) COMPREPLY+=("${candidate#"$kept"}") ;;
        esac
    done < <("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
}

complete -F _kubecanon kubecanon
