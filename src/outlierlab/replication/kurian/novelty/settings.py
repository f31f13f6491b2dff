"""The section `novelty` of config.yaml."""

from outlierlab.evaluation.protocol import Section, Several


class NoveltySettings(Section):
    draws: Several
