#pragma once

#include "broker/memory/search/query.h"
#include "broker/memory/search/vectorindex.h"
#include "broker/memory/search/wordscores.h"

namespace cere::memory {

struct Search {
    Query query;
    Vector meaning; ///< Empty if the query could not be embedded.
    Eligibility eligibility;
    std::vector<Slot> witnesses; ///< Passages that the graph leads to.
    std::vector<Slot> suggested; ///< More passages to weigh by meaning.
    size_t limit = 8;
    /// Nobody asked for memory, so a weak match is left out.
    bool unprompted = false;
};

struct Hit {
    Slot slot = noSlot;
    // Why it was found.
    std::vector<std::string> words;
    bool byNeighbour = false;
    bool byMeaning = false;
    bool bySpeaker = false;
    bool byTime = false;
    bool byGraph = false;
};

/// The most relevant passages, best first; none if nothing is relevant. `vectors` may be null.
std::vector<Hit> rank(const PassageIndex& index, const VectorIndex* vectors, const Search& search,
                      WordScores& scores);

} // namespace cere::memory
