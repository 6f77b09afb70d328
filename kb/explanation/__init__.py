"""Why a diagnosis is what it is: how it was reached, why a question is asked, and why not another value."""
