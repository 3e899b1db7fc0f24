"""Shell completion.

Click finds the candidates, but the shell scripts are our own, because Click's would split an argument such as
`--rules pysol,build=suit` at its comma and its `=`.

When Tab is pressed, a script runs `cruel completion SHELL` with the line up to the cursor in the variable
`_CRUEL_COMPLETE_LINE`. The command then prints a line for each candidate, which holds the whole word, a tab
and its help. If the word is the name of a file, it prints just `<files>`, and leaves the rest to the shell.
"""

import re

import click
from click.shell_completion import ShellComplete, split_arg_string

# Bash replaces only the end of the word being completed, which it passes as $2. The script calls the part
# before that `kept`, and removes it from each candidate. After a candidate that ends in "=" it adds no space.
_BASH = r"""
_cruel() {
    local typed=${COMP_LINE:0:COMP_POINT} word rest
    # Bash replaces only what follows the last = or colon.
    local kept=${typed##* }
    kept=${kept%"$2"}
    kept=${kept#[\"\']}
    COMPREPLY=()
    while IFS=$'\t' read -r word rest; do
        if [[ $word == "<files>" ]]; then compopt -o default; else COMPREPLY+=("${word#"$kept"}"); fi
    done < <(_CRUEL_COMPLETE_LINE=$typed command cruel completion bash)
    if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi
}
complete -F _cruel cruel
"""

# Zsh takes each candidate as "word:help", so the script escapes any colon and turns the tab into one.
# Candidates that end in "=" are `unfinished`, and get no space after them. The last lines let the script be
# either evaluated or installed as a file on `fpath`.
_ZSH = r"""
#compdef cruel
_cruel() {
    local line typed="${words[1,CURRENT-1]} $PREFIX"
    local -a whole unfinished
    for line in ${(f)"$(_CRUEL_COMPLETE_LINE=$typed command cruel completion zsh)"}; do
        case $line in
            "<files>") compset -P '--[^=]#='; _files; return ;;
            *=) unfinished+=($line) ;;
            *) whole+=("${${line//:/\\:}/$'\t'/:}") ;;
        esac
    done
    _describe cruel whole -- unfinished -S ''
}
if [[ ${zsh_eval_context[-1]} == loadautofunc ]]; then
    _cruel "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
    compdef _cruel cruel
fi
"""

# Fish takes the candidates as they are printed. To complete a file in a word such as "--proof=lay", the
# script splits off "--proof=", completes the rest, and joins the two again.
_FISH = r"""
function _cruel
    set -l typed (commandline --current-process --cut-at-cursor | string collect)
    for line in (env _CRUEL_COMPLETE_LINE="$typed" cruel completion fish)
        if test "$line" = "<files>"
            set -l parts (commandline --current-token | string match --regex -- '^(--[^=]*=|)(.*)')
            printf '%s\n' "$parts[2]"(__fish_complete_path "$parts[3]")
        else
            printf '%s\n' $line
        end
    end
end
complete --command cruel --no-files --arguments '(_cruel)'
"""

_SCRIPTS = {"bash": _BASH, "zsh": _ZSH, "fish": _FISH}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SCRIPTS)))
@click.option("--line", envvar="_CRUEL_COMPLETE_LINE", hidden=True)
@click.pass_context
def command(ctx: click.Context, shell: str, line: str | None) -> None:
    """Print the script that lets a shell complete commands.

    To have Tab complete commands and options, add one line to your shell's settings:

    \b
    In ~/.bashrc:                   eval "$(cruel completion bash)"
    In ~/.zshrc:                    eval "$(cruel completion zsh)"
    In ~/.config/fish/config.fish:  cruel completion fish | source
    """
    if line:
        for candidate in _candidates(ctx.find_root().command, line):
            click.echo(candidate)
    else:
        click.echo(_SCRIPTS[shell].strip())


def _candidates(root: click.Command, line: str) -> list[str]:
    """The lines to print for a command line that has been typed as far as `line`."""
    # A line that ends in a space has an empty last word. Splitting would lose it, so the cursor is marked.
    cursor = "\0"
    *finished_words, last_word = split_arg_string(line + cursor)
    arguments = finished_words[1:]  # The first word is "cruel".
    incomplete = last_word.removesuffix(cursor)
    completer = ShellComplete(root, ctx_args={}, prog_name="cruel", complete_var="")
    items = completer.get_completions(arguments, incomplete)
    if any(item.type == "file" for item in items):
        return ["<files>"]

    # For "--rules=py", Click gives only "pysol", but the scripts need the whole word, "--rules=pysol".
    option = re.match(r"--[^=]*=", incomplete)
    prefix = option.group() if option else ""
    candidates = []
    for item in items:
        one_line_help = " ".join((item.help or "").split())
        candidates.append(f"{prefix}{item.value}\t{one_line_help}".rstrip())
    return candidates
