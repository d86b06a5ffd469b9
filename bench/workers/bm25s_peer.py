"""One measured process of bm25s, with stop words, a stemmer and a mapped index: TASK SUBSTRATE STORE [ARGUMENT]"""

import time

STARTED = time.perf_counter()

import json
import os
import re
import sys
from pathlib import Path

import bm25s
import Stemmer

task, root, store, *rest = sys.argv[1:]
stemmer = Stemmer.Stemmer("english")


def tokenize(texts: list[str]) -> bm25s.tokenization.Tokenized:
    return bm25s.tokenize(texts, stopwords="en", stemmer=stemmer, show_progress=False)


def search(index: bm25s.BM25, question: str) -> int:
    limit = min(20, index.scores["num_docs"])
    return index.retrieve(tokenize([question]), k=limit, show_progress=False).documents.size


def read_texts() -> list[str]:
    texts = []
    for name in json.loads(Path(os.environ["BENCH_FILE_LIST"]).read_text("utf8")):
        text = Path(root, name).read_text("utf8", errors="replace")
        texts += [row for row in text.split("\n") if row.strip()] if name.endswith(".jsonl") else [text]
    return texts


def build() -> dict:
    index = bm25s.BM25()
    index.index(tokenize(read_texts()), show_progress=False)
    indexed_ms = (time.perf_counter() - STARTED) * 1000
    index.save(store)
    return {"indexedMs": indexed_ms}


def ask(question: str) -> dict:
    return {"hits": search(bm25s.BM25.load(store, mmap=True), question)}


def warm(questions_file: str) -> dict:
    index = bm25s.BM25.load(store)
    questions = json.loads(Path(questions_file).read_text("utf8"))
    durations = []
    for question in questions["warmUp"] + questions["timed"]:
        started = time.perf_counter()
        search(index, question)
        durations.append((time.perf_counter() - started) * 1000)
    return {"durations": durations[len(questions["warmUp"]) :]}


def change(question: str, _changed_file: str) -> dict:
    """Scores are computed ahead of time, so a change means a new index."""
    build()
    return ask(question)


print(json.dumps({"build": build, "ask": ask, "warm": warm, "change": change}[task](*rest)))
status = Path("/proc/self/status")
if status.exists():
    Path(os.environ["BENCH_PEAK_FILE"]).write_text(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1])
