#include "broker/memory/search/query.h"

#include "broker/memory/search/lexicon.h"
#include "broker/memory/search/words.h"

#include <QRegularExpression>

#include <unordered_set>

namespace cere::memory {

Query Query::parse(const QString& text, QDate today) {
    using namespace Qt::StringLiterals;
    constexpr qsizetype end = 2000;
    static const QRegularExpression when{uR"(^\W*(when|how long|since when)\b)"_s,
                                         QRegularExpression::CaseInsensitiveOption};
    auto rest = text.size() > 2 * end ? text.first(end) + u' ' + text.last(end) : text;
    Query query{.period = takePeriod(rest, today), .asksWhen = when.match(rest).hasMatch()};

    std::unordered_set<std::string> seen;
    int foreignLead = 0;
    forEachWord(rest.toStdString(), [&](const Word& word) {
        auto stem = lexicon::stem(word.text);
        foreignLead += stem.empty() ? -1 : static_cast<int>(lexicon::isForeignFiller(word.text));
        if (!stem.empty() && seen.insert(stem).second) {
            query.terms.push_back(
                {.word = std::string{word.text}, .stem = std::move(stem), .isCapitalised = word.isName});
        }
    });
    const auto isFiller = [](const Term& term) { return lexicon::isForeignFiller(term.word); };
    if (foreignLead > 0 && !std::ranges::all_of(query.terms, isFiller))
        std::erase_if(query.terms, isFiller);
    return query;
}

} // namespace cere::memory
