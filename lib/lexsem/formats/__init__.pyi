from .mediawiki import read_dump as read_dump
from .page_folder import read_page_folder as read_page_folder
from .sense_keys import read_key as read_key
from .sense_keys import write_key as write_key
from .vectors import keyed_vectors as keyed_vectors
from .vectors import read_vectors as read_vectors
from .wikitext import parse_wikitext as parse_wikitext
from .word_lists import read_dictionary as read_dictionary
