#include "broker/memory/store/library.h"

#include "broker/memory/search/lexicon.h"
#include "broker/memory/search/words.h"
#include "broker/memory/store/graphwalk.h"
#include "broker/memory/store/observations.h"
#include "protocol/citations.h"

#include <QElapsedTimer>

#include <malloc.h>

namespace cere::memory {
namespace {

constexpr size_t mostShelves = 4;
constexpr Slot sampleSize = 384;
/// With fewer vectors than this, the yardsticks join the sample.
constexpr size_t smallSample = 128;
/// With fewer than this, they are all of it: one near passage would shift the average that it is judged by.
constexpr size_t tinySample = 32;

/// How many of the query's words `text` has.
qsizetype overlap(const Query& query, const QString& text) {
    QSet<qsizetype> matched;
    forEachWord(text.toStdString(), [&](const Word& word) {
        if (const auto term = std::ranges::find(query.terms, lexicon::stem(word.text), &Query::Term::stem);
            term != query.terms.end())
            matched.insert(term - query.terms.begin());
    });
    return matched.size();
}

QString excerptOf(const Query& query, const QString& text) {
    const auto parts = splitIntoPassages(text);
    if (parts.size() <= 1)
        return text;
    const auto best =
        std::ranges::max_element(parts, {}, [&](const QString& part) { return overlap(query, part); });
    return (best == parts.begin() ? u""_s : u"… "_s) + *best + (best + 1 == parts.end() ? u""_s : u" …"_s);
}

QString reasonOf(const Hit& hit) {
    QStringList words;
    for (const auto& word : hit.words)
        words.append(QString::fromStdString(word));
    QStringList reasons;
    if (!words.isEmpty())
        reasons.append(u"has the words: "_s + words.join(", "_L1));
    for (const auto& [holds, phrase] : {std::pair{hit.byMeaning, "is close in meaning"},
                                        {hit.byNeighbour, "was said near a passage with those words"},
                                        {hit.bySpeaker, "is by the speaker named"},
                                        {hit.byTime, "is from the time named"},
                                        {hit.byGraph, "supports a fact about something named"}}) {
        if (holds)
            reasons.append(QLatin1StringView{phrase});
    }
    return u"It %1."_s.arg(reasons.isEmpty() ? u"is like the best matches"_s : reasons.join("; "_L1));
}

std::vector<Slot> slotsOf(const PassageIndex& index, const QList<qint64>& rows) {
    std::vector<Slot> found;
    for (const auto row : rows) {
        if (const auto slot = index.slotOf(row); slot != noSlot)
            found.push_back(slot);
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

/// The best of the facts found, with both sides of any dispute.
QList<protocol::MemoryItem> factItems(const GraphWalk& walk, const Query& query, qsizetype limit) {
    struct Weighed {
        qsizetype weight = 0;
        const Assertion* assertion = nullptr;
        protocol::MemoryItem item;
    };
    std::vector<Weighed> all;
    for (const auto& [assertion, hops] : walk.found()) {
        auto item = asItem(walk.view().describe(assertion));
        item.reason = hops == 0   ? u"It was drawn from a recalled passage."_s
                      : hops == 1 ? u"It is about something that was named."_s
                                  : u"It is %1 steps from something that was named."_s.arg(hops);
        all.push_back(
            {.weight = (2 * overlap(query, item.text)) - hops, .assertion = &assertion, .item = item});
    }
    std::ranges::sort(all, {}, [](const Weighed& each) { return std::pair{-each.weight, each.assertion}; });
    const auto best = std::span{all}.first(std::min<size_t>(all.size(), limit));
    QList<protocol::MemoryItem> items;
    for (const auto& each : all) {
        if (std::ranges::any_of(best, [&](const Weighed& one) {
                return &one == &each || walk.view().contradict(*one.assertion, *each.assertion);
            }))
            items.append(each.item);
    }
    return items;
}

} // namespace

protocol::Recollection Library::recall(Connection& db, const Question& question) {
    QElapsedTimer clock;
    clock.start();
    const auto scope = findScope(db, question.project);
    if (scope == 0)
        return {};
    auto& shelf = shelfOf(db, scope);
    const auto& index = shelf.passages;
    GraphWalk walk{db, scope, question.includesLocal};
    walk.walkFrom(question.text, question.suggestedFacts);
    QList<qint64> witnesses;
    for (const auto& found : walk.found())
        witnesses += found.hops == 1 ? walk.view().witnessesOf(found.assertion) : QList<qint64>{};

    const auto inView = integers(db,
                                 "SELECT id FROM observations WHERE episode = "
                                 "(SELECT id FROM episodes WHERE conversation = ?) ORDER BY id DESC LIMIT ?",
                                 {question.conversation, question.inView});
    const auto suggested =
        integers(db, "SELECT id FROM observations WHERE uuid IN (SELECT value FROM json_each(?))",
                 {asJson(question.suggestedPassages)});
    const Search search{
        .query = Query::parse(question.text, QDate::currentDate()),
        .meaning = question.embedding ? question.embedding->vector : Vector{},
        .eligibility = {.includesLocal = question.includesLocal, .excluded = slotsOf(index, inView)},
        .witnesses = slotsOf(index, witnesses),
        .suggested = slotsOf(index, suggested),
        .limit = static_cast<size_t>(question.limit),
        .unprompted = question.unprompted};
    const auto* vectors = question.embedding ? vectorsOf(db, shelf, question.embedding->digest) : nullptr;

    QList<protocol::MemoryItem> passages;
    for (const auto& hit : rank(index, vectors, search, shelf.scores)) {
        // The store has the last word, whatever the index says.
        auto item = readObservation(db, index.rowOf(hit.slot));
        if (!item || (item->localOnly && !question.includesLocal))
            continue;
        item->reason = reasonOf(hit);
        item->outdated = !walk.addDrawnFrom(index.rowOf(hit.slot));
        item->text = question.excerpts ? excerptOf(search.query, item->text) : item->text;
        passages.append(*item);
    }
    const auto facts =
        factItems(walk, search.query, std::max(question.limit / 2, question.limit - passages.size()));
    return {.items = (facts + passages).mid(0, question.limit), .microseconds = clock.nsecsElapsed() / 1000};
}

void Library::clear() {
    m_shelves.clear();
    trimHeap();
}

Library::Shelf& Library::shelfOf(Connection& db, qint64 scope) {
    if (const auto found = std::ranges::find(m_shelves, scope, &Shelf::scope); found != m_shelves.end())
        m_shelves.splice(m_shelves.begin(), m_shelves, found);
    else
        m_shelves.emplace_front().scope = scope;
    if (m_shelves.size() > mostShelves)
        m_shelves.pop_back();

    auto& index = m_shelves.front().passages;
    const auto sizeBefore = index.size();
    db.visit("SELECT id, episode, time, iif(kind = ?3, speaker, ''), text, local_only "
             "FROM observations INDEXED BY observations_by_scope WHERE scope = ?1 AND id > ?2 ORDER BY id",
             {scope, index.lastRow(), stored(protocol::MemoryKind::Import)}, [&](const Row& row) {
                 const auto speaker = row.bytes(3);
                 auto text = row.bytes(4);
                 if (text.contains("[evidence:"))
                     text = citations::hidden(QString::fromUtf8(text)).toUtf8();
                 index.add({.row = row.integer(0),
                            .episode = row.integer(1),
                            .time = row.integer(2),
                            .speaker = {speaker.begin(), speaker.end()},
                            .text = {text.cbegin(), text.cend()},
                            .localOnly = row.integer(5) != 0});
                 return true;
             });
    index.finishAdding();
    if (index.size() > sizeBefore + 1000)
        trimHeap();
    return m_shelves.front();
}

const VectorIndex* Library::vectorsOf(Connection& db, Shelf& shelf, const QString& digest) {
    if (digest != embedderDigest(db))
        return nullptr;
    const auto& index = shelf.passages;
    const auto embedded = db.integer("SELECT position FROM cursors WHERE reader = 'embedder'");
    const auto count = index.countThrough(embedded);
    if (!shelf.vectors || shelf.digest != digest || count > shelf.sampledAt + (shelf.sampledAt / 2)) {
        auto sample = count < smallSample ? yardsticks(db) : std::vector<Vector>{};
        for (Slot drawn = 0, draws = count < tinySample ? 0 : std::min(count, sampleSize); drawn < draws;
             ++drawn) {
            db.visit("SELECT packed FROM vectors WHERE observation = ?",
                     {index.rowOf(static_cast<Slot>(quint64{drawn} * count / draws))}, [&](const Row& row) {
                         sample.push_back(unpackVector(row.bytes(0)));
                         return false;
                     });
        }
        if (sample.empty())
            return nullptr;
        shelf.vectors.emplace(sample).reserve(index.size());
        shelf.digest = digest;
        shelf.sampledAt = count;
        shelf.lastVector = 0;
    }
    db.visit("SELECT id, packed FROM observations INDEXED BY observations_by_scope CROSS JOIN vectors ON "
             "observation = id "
             "WHERE scope = ? AND id > ? AND id <= ?",
             {shelf.scope, shelf.lastVector, embedded}, [&](const Row& row) {
                 if (const auto slot = index.slotOf(row.integer(0)); slot != noSlot)
                     shelf.vectors->set(slot, unpackVector(row.bytes(1)));
                 return true;
             });
    shelf.lastVector = embedded;
    return &*shelf.vectors;
}

void trimHeap() {
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
}

} // namespace cere::memory
