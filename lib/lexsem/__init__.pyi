from . import alignment as alignment
from . import change as change
from . import cli as cli
from . import datasets as datasets
from . import errors as errors
from . import evaluation as evaluation
from . import experiments as experiments
from . import formats as formats
from . import induction as induction
from . import model as model
from . import multiview as multiview
from . import nasari as nasari
from . import nlp as nlp
from . import parallel as parallel
from . import plots as plots
from . import progress as progress
from . import resources as resources
from . import text as text
from . import topics as topics
from . import vocabulary as vocabulary
from . import workflows as workflows
from .loading import load as load

__version__: str
