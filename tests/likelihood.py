"""How likely a converted model finds each token of a text."""

import numpy as np

from townsfolk.models.runtime import openvino, openvino_genai

PASSAGE = (
    "The ferry leaves at seven, and the baker is always the first aboard. She carries two baskets "
    "of bread across the river, sells them at the market by noon, and buys flour for the next day. "
    "Last winter the river froze, and for three weeks she walked over the ice instead. The miller "
    "told her that it was foolish. She told him that cold bread pays no rent, and that he might "
    "lower his prices if he was so worried about her health. They have not spoken since, though "
    "each asks the ferryman for news of the other, and he has begun to make some of it up."
)


def load(path):
    scheduling = openvino_genai.SchedulerConfig()
    scheduling.cache_size = 1
    return openvino_genai.ContinuousBatchingPipeline(str(path), scheduling, "CPU")


def tokens_of(pipeline, text):
    return pipeline.get_tokenizer().encode(text).input_ids.data.copy()


def generate(pipeline, prompts, **settings):
    config = openvino_genai.GenerationConfig(**settings)
    handles = [pipeline.add_request(n, openvino.Tensor(p), config) for n, p in enumerate(prompts)]
    while pipeline.has_non_finished_requests():
        pipeline.step()
    return handles[0].read_all()[0]


def log_likelihoods(pipeline, text):
    echoed = generate(
        pipeline, [tokens_of(pipeline, text)], max_new_tokens=0, echo=True, logprobs=1
    )
    # The first token is not predicted, and the second hangs on nothing but the first.
    return np.array(echoed.generated_log_probs[2:])
