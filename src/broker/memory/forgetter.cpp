#include "broker/memory/forgetter.h"

#include "broker/settings/settings.h"
#include "protocol/memorysettings.h"

namespace cere::memory {
namespace {

Result<Records> recordsToForget(Store& store, const protocol::MemoryTargets& targets) {
    const QDeadlineTimer deadline{30s};
    const auto named = findTargets(store.db, targets);
    if (!named)
        return named;
    const auto scope = findScope(store.db, targets.project);
    const bool mayHaveCopies =
        !targets.all.value_or(false) &&
        store.db.integer("SELECT 1 FROM episodes WHERE scope = ? AND conversation NOT NULL", {scope}) != 0;
    return withDependants(store.db, *named,
                          mayHaveCopies ? &store.library.passagesOf(store.db, scope) : nullptr, deadline);
}

} // namespace

Task<Result<protocol::ForgetPreview>> Forgetter::preview(protocol::MemoryTargets targets) {
    return m_vault.run<protocol::ForgetPreview>([targets](Store& store) -> Result<protocol::ForgetPreview> {
        const auto records = recordsToForget(store, targets);
        if (!records)
            return fail(records.error());
        return previewOf(store.db, *records);
    });
}

Task<Result<protocol::Erasure>> Forgetter::forget(protocol::MemoryTargets targets) {
    emit forgetting(targets.project); // A turn that ends meanwhile would be captured right after the erasure.
    const auto erasure =
        co_await m_vault.write<protocol::Erasure>([targets](Store& store) -> Result<protocol::Erasure> {
            const auto records = recordsToForget(store, targets);
            if (!records)
                return fail(records.error());
            const auto id = erase(store.db, store.registry, *records, false);
            store.library.clear();
            if (!id)
                return fail(id.error());
            return listErasures(store.db, *id).value(0);
        });
    if (erasure) {
        m_vault.invalidate();
        emit forgetting(targets.project);
        emit erased();
    }
    co_return erasure;
}

void Forgetter::expire(bool anew) {
    const auto days = m_settings.get(settings::memoryRetention);
    const auto today = QDate::currentDate();
    if (days == 0 || !m_vault.isEnabled() || (std::exchange(m_lastExpiry, today) == today && !anew))
        return;
    retire([time = QDateTime::currentDateTime().addDays(-days).toMSecsSinceEpoch()](Connection& db) {
        return expiredBefore(db, time);
    });
}

void Forgetter::dropConversations(const QStringList& ids) {
    if (!m_vault.exists())
        return;
    retire([ids](Connection& db) {
        db.execute("DELETE FROM supplies WHERE conversation IN (SELECT value FROM json_each(?))",
                   {QString::fromUtf8(json::serialise(QJsonArray::fromStringList(ids)))});
        return capturedFrom(db, ids);
    });
}

Task<> Forgetter::retire(std::function<Records(Connection&)> choose) {
    const auto any = co_await m_vault.run<bool>([choose](Store& store) -> Result<bool> {
        const auto records = choose(store.db);
        if (records.observations.isEmpty())
            return false;
        store.library.clear();
        const auto id = erase(store.db, store.registry, records, true);
        return id ? Result<bool>{true} : fail(id.error());
    });
    if (!any)
        qWarning().noquote() << any.error().message;
    if (any.value_or(false)) {
        m_vault.invalidate();
        emit erased();
    }
}

} // namespace cere::memory
