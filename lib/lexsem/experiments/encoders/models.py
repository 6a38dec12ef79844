"""The encoders on which Part 5's tables were recorded."""

BERT = "google-bert/bert-base-uncased"
XLM_R = "FacebookAI/xlm-roberta-base"
