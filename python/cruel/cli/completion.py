"""Shell completion. Click finds the candidates; its own scripts would split rules at `=` and at commas."""

import re

import click
from click.shell_completion import ShellComplete, split_arg_string

# A script hands over the line up to the cursor, and gets `<files>`, or whole words and their help.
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

    \b
    In ~/.bashrc:                   eval "$(cruel completion bash)"
    In ~/.zshrc:                    eval "$(cruel completion zsh)"
    In ~/.config/fish/config.fish:  cruel completion fish | source
    """
    lines = _candidates(ctx.find_root().command, line) if line else [_SCRIPTS[shell].strip()]
    click.echo("".join(f"{text}\n" for text in lines), nl=False)


def _candidates(root: click.Command, line: str) -> list[str]:
    # The mark keeps the last word from vanishing when nothing of it has been typed.
    *before, last = split_arg_string(line + "\0")
    option = match[0] if (match := re.match(r"--[^=]*=", last)) else ""
    items = ShellComplete(root, {}, "cruel", "").get_completions(before[1:], last[:-1])
    if any(item.type == "file" for item in items):
        return ["<files>"]
    return [f"{option}{item.value}\t{' '.join((item.help or '').split())}".rstrip() for item in items]
