"""The `derev-train` command."""

from importlib.util import find_spec

import click

from derev_model.commandline import Commands
from derev_training.commands.default import default
from derev_training.commands.evaluate import evaluate
from derev_training.commands.fit import fit
from derev_training.commands.identifier import identifier
from derev_training.commands.machine_text import machine_text
from derev_training.commands.reproduce import reproduce
from derev_training.commands.tagger import tagger

_EXTRA = ("defusedxml", "matplotlib", "onnx", "pooch", "skl2onnx", "sklearn", "spacy")


class TrainingCommands(Commands):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not all(map(find_spec, _EXTRA)):
            from derev_model.invocation import install_line

            raise click.ClickException(
                f"Training needs the train extra. Run: {install_line('train')}"
            )
        return super().parse_args(ctx, args)


@click.group(
    cls=TrainingCommands,
    commands=[default, evaluate, fit, identifier, machine_text, reproduce, tagger],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="derev", prog_name="derev-train")
def main() -> None:
    """Train and measure DeRev's models."""
