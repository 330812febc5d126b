from townsfolk.experiment.measuring import Survey, measured
from townsfolk.models.roster import Choice
from townsfolk.study.questions import Question


def test_a_scales_legend_gives_the_values_that_its_mean_is_taken_over(make):
    often = Question.model_validate({"question": "Often?", "type": "scale", "choices": "never|1|2"})
    [reading] = measured(make().path, (), [Survey((often,))], Choice("dummy")).readings
    assert reading.about == "Asked “Often?” 0 = never, 1 = 1, 2 = 2"
