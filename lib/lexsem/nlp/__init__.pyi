from .encoder import Encoder as Encoder
from .english_terms import EnglishTerms as EnglishTerms
from .sentence_alignment import align_sentences as align_sentences
from .taggers import Tagger as Tagger
