#include "broker/memory/purger.h"

#include "broker/conversations/scrubber.h"
#include "protocol/citations.h"

namespace cere::memory {
namespace {

/// The scrubber reads the whole history for each passage. Beyond this many, one reading finds those it has.
constexpr qsizetype fewPassages = 20;

QSet<QString> passagesInHistory(Connection& chat, const QStringList& passages) {
    QMultiHash<QStringView, const QString*> byStart;
    for (const auto& passage : passages)
        byStart.insert(QStringView{passage}.first(shortestCopy), &passage);
    QSet<QString> found;
    chat.visit(
        "SELECT text FROM messages UNION ALL SELECT detail FROM messages UNION ALL SELECT text FROM drafts "
        "UNION ALL SELECT value FROM drafts, json_each(earlier) "
        "UNION ALL SELECT text FROM queued UNION ALL SELECT title FROM conversations",
        {}, [&](const Row& row) {
            const auto text = row.text(0);
            for (QStringView rest = text; rest.size() >= shortestCopy; rest = rest.sliced(1)) {
                for (auto [each, end] = std::as_const(byStart).equal_range(rest.first(shortestCopy));
                     each != end; ++each) {
                    if (rest.startsWith(**each))
                        found.insert(**each);
                }
            }
            return true;
        });
    return found;
}

/// Copies of the remnants in their projects, and the calls of memory's tools that gave one of them.
QList<Scrub> copiesInHistory(Connection& chat, const QList<Remnant>& remnants) {
    QStringList passages;
    QSet<QString> ids;
    for (const auto& remnant : remnants) {
        ids.insert(remnant.evidence);
        if (remnant.text.trimmed().size() >= shortestCopy)
            passages.append(remnant.text.trimmed());
    }
    const auto present = passages.size() > fewPassages ? passagesInHistory(chat, passages)
                                                       : QSet<QString>{passages.cbegin(), passages.cend()};
    QList<Scrub> scrubs;
    for (const auto& remnant : remnants) {
        if (present.contains(remnant.text.trimmed()))
            scrubs.append({.passage = remnant.text.trimmed(), .project = remnant.project});
    }
    // The longest first, or a passage inside another would leave the rest of that one behind.
    std::ranges::sort(scrubs, std::greater{}, [](const Scrub& each) { return each.passage.size(); });
    chat.visit("SELECT id, detail FROM messages WHERE role = 'tool' AND instr(detail, '[evidence:')", {},
               [&](const Row& row) {
                   if (std::ranges::any_of(citations::idsIn(row.text(1)),
                                           [&](const QString& id) { return ids.contains(id); }))
                       scrubs.append({.message = row.integer(0)});
                   return true;
               });
    return scrubs;
}

} // namespace

Task<Result<void>> Purger::scrubChat(QList<Remnant> remnants) {
    QList<Scrub> origins;
    for (const auto& remnant : std::as_const(remnants)) {
        if (remnant.message != 0)
            origins.append({.message = remnant.message, .passage = remnant.text});
    }
    if (const auto scrubbed = co_await m_scrubber.scrub(origins); !scrubbed)
        co_return scrubbed;
    if (const auto saved = co_await m_autosave.saveNow(); !saved)
        co_return saved;
    const auto copies =
        co_await m_chatDatabase.run([remnants](Connection& chat) { return copiesInHistory(chat, remnants); });
    if (!copies)
        co_return fail(copies.error());
    co_return co_await m_scrubber.scrub(*copies);
}

Task<Result<bool>> Purger::purgeOnce() {
    if (!m_vault.isPurgeDue() || !m_vault.exists())
        co_return false;
    const auto work = co_await m_vault.run<PurgeWork>([](Store& store) { return pendingPurge(store.db); });
    if (!work)
        co_return fail(work.error());
    auto done = work->remnants.isEmpty() ? Result<void>{} : co_await scrubChat(work->remnants);
    if (done)
        done = co_await m_scrubber.purge();
    if (done) {
        done = co_await m_vault.run<void>(
            [through = work->through](Store& store) { return purge(store.db, store.registry, through); });
    }
    co_return done ? Result<bool>{work->through != 0} : fail(done.error());
}

Task<Result<bool>> Purger::step() {
    const auto waiting = std::exchange(m_nextOutcome, {});
    const auto outcome = co_await purgeOnce();
    waiting.resolve(outcome);
    co_return outcome;
}

Task<Result<protocol::Erasure>> Purger::awaitPurge(QString id) {
    const auto next = m_nextOutcome;
    wake();
    const auto outcome = co_await next;
    const auto found = co_await m_vault.run<QList<protocol::Erasure>>(
        [id](Store& store) { return listErasures(store.db, id); });
    if (!found)
        co_return fail(found.error());
    if (found->size() != 1 || id.isEmpty())
        co_return fail(ErrorCode::NotFound, u"There is no such erasure."_s);
    if (!outcome && !found->first().purged)
        co_return fail(outcome.error().code,
                       u"It is forgotten, but not yet purged. "_s + outcome.error().message);
    co_return found->first();
}

} // namespace cere::memory
