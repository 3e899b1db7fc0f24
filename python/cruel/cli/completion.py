import click
from click.shell_completion import get_completion_class


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands.

    \b
    In ~/.bashrc:                   eval "$(cruel completion bash)"
    In ~/.zshrc:                    eval "$(cruel completion zsh)"
    In ~/.config/fish/config.fish:  cruel completion fish | source
    """
    completion = get_completion_class(shell)
    assert completion is not None
    click.echo(completion(ctx.find_root().command, {}, "cruel", "_CRUEL_COMPLETE").source())
