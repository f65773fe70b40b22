# Turns kubecanon's help into roff. Help has a usage line, paragraphs, and indented lines under a
# title: rows of two columns where the title names a table, and otherwise text to keep as it is.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    return "\\&" text
}

function end_verbatim() {
    if (verbatim)
        print ".fi\n.RE"
    verbatim = 0
}

/^$/ {
    end_verbatim()
    title = ""
    in_paragraph = 0
    next
}

/^Usage: / {
    print ".SS " escaped(substr($0, length("Usage: ") + 1))
    next
}

!/^ / && !in_paragraph && /:$/ {
    title = $0
}

!/^ / {
    end_verbatim()
    if (!in_paragraph)
        print ".PP"
    in_paragraph = 1
    print escaped($0)
    next
}

title ~ /^(Commands|Options|Other options|Normalizers|Rule packs)/ {
    # The left column is a name, or an option with its letter and the name of its argument.
    match($0, /^  (-., )?[^ ]+( [A-Z][A-Z,.=]* )?/)
    left = substr($0, 3, RLENGTH - 2)
    right = substr($0, RLENGTH + 1)
    sub(/^ +/, "", right)
    print ".TP\n\\fB" escaped(left) "\\fR\n" escaped(right)
    next
}

{
    if (!verbatim)
        print ".RS\n.nf"
    verbatim = 1
    print escaped(substr($0, 3))
}

END {
    end_verbatim()
}
