"""A model for `inspect eval --model scripted/any`, found when this folder is on PYTHONPATH.

Inspect's own mock downloads a tokenizer. This one gives the reply that the JSON file named by
`-M replies=FILE` has for the question, and else "impossible".
"""

import json
from pathlib import Path

from inspect_ai.model import ModelAPI, ModelOutput, ModelUsage, modelapi


@modelapi(name="scripted")
class Scripted(ModelAPI):
    def __init__(self, model_name, replies=None, **options):
        super().__init__(model_name)
        self.replies = json.loads(Path(replies).read_text("utf-8")) if replies else {}

    async def generate(self, input, tools, tool_choice, config):
        reply = self.replies.get(input[-1].text, "impossible")
        output = ModelOutput.from_content(self.model_name, reply)
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output
