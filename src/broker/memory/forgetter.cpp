#include "broker/memory/forgetter.h"

#include "broker/memory/store/erasures.h"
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
    const bool mayHaveCopies = !targets.all.value_or(false) &&
                               store.db.integer("SELECT 1 FROM episodes WHERE scope = ? AND conversation NOT NULL", {scope}) != 0;
    return withDependants(store.db, *named, mayHaveCopies ? &store.library.passagesOf(store.db, scope) : nullptr, deadline);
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
    const auto erasure = co_await m_vault.write<protocol::Erasure>([targets](Store& store) -> Result<protocol::Erasure> {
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

Task<> Forgetter::expire(bool anew) {
    const auto days = m_settings.get(settings::memoryRetention);
    if (days == 0 || !m_vault.isEnabled() || (std::exchange(m_lastExpiry, QDate::currentDate()) == QDate::currentDate() && !anew))
        co_return;
    const auto any = co_await m_vault.run<bool>([days](Store& store) {
        const auto records = expiredBefore(store.db, QDateTime::currentDateTime().addDays(-days).toMSecsSinceEpoch());
        if (records.observations.isEmpty())
            return false;
        store.library.clear();
        return erase(store.db, store.registry, records, true).has_value();
    });
    if (any.value_or(false)) {
        m_vault.invalidate();
        emit erased();
    }
}

} // namespace cere::memory
