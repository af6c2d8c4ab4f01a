#pragma once

#include "broker/memory/search/period.h"

#include <string>
#include <vector>

namespace cere::memory {

/// A question or a message, as recall reads it.
struct Query {
    struct Term {
        std::string word;
        std::string stem;
        bool isCapitalised = false;
    };

    std::vector<Term> terms; ///< In order, each stem once.
    std::optional<Period> period;
    bool asksWhen = false;

    /// Of a very long message, only the start and the end count.
    static Query parse(const QString& text, QDate today);
};

} // namespace cere::memory
