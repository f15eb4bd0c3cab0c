from dashpot.record.store import RUN_FILE, encode_paper, encode_run, paper_file
from dashpot.record.transaction import staged


def save_run(folder, run, papers):
    """Write a record alone, with no documents."""
    with staged(folder) as stage:
        for paper in papers:
            stage.write(paper_file(paper.id), encode_paper(paper))
        stage.write(RUN_FILE, encode_run(run))
