import asyncio

from app.platform.cache import MemoryBudget
from app.platform.documents import Document
from app.platform.executors import ReadExecutors
from app.platform.priority import WritePriority


def test_those_who_ask_for_the_same_document_share_one_making():
    made = []

    async def ask():
        readers = ReadExecutors(2, MemoryBudget(2**20), WritePriority())

        def make():
            made.append(Document(b"{}"))
            return made[-1]

        together = await asyncio.gather(*(readers.document("key", make) for _ in range(20)))
        later = await readers.document("key", make)
        readers.close()
        return [*together, later]

    assert all(each is made[0] for each in asyncio.run(ask()))
    assert len(made) == 1
