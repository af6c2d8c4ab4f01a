#include "broker/memory/extractor.h"

#include "broker/memory/servedmodel.h"
#include "broker/memory/store/proposals.h"
#include "broker/settings/settings.h"
#include "protocol/memorysettings.h"

namespace cere::memory {

QString Extractor::modelName() const {
    return m_settings.get(settings::memoryExtractor);
}

Task<Result<bool>> Extractor::step() {
    if (!m_vault.isEnabled() || modelName().isEmpty())
        co_return false;
    const auto valid = m_vault.validity();
    const auto model = co_await ServedModel::find(&m_settings, modelName(), valid);
    if (!model)
        co_return fail(model.error());
    if (!model->isOnThisComputer() && !m_settings.get(settings::memoryCloudExtraction)) {
        co_return fail(ErrorCode::Forbidden,
                       u"%1 runs on another computer, and cloud extraction is off."_s.arg(model->name));
    }
    const auto next =
        co_await m_vault.run<std::optional<Unread>>([takesLocal = model->isOnThisComputer()](Store& store) {
            return nextToExtract(store.db, takesLocal);
        });
    if (!next)
        co_return fail(next.error());
    const auto& unread = *next;
    if (!unread)
        co_return false;

    const auto reply = co_await model->post(u"/api/chat"_s, extractionRequest(*unread), valid);
    if (!reply)
        co_return fail(reply.error().error);
    const auto taken = co_await m_vault.write<protocol::MemoryCount>(
        [row = unread->row, answer = (*reply)["message"_L1]["content"_L1].toString()](Store& store) {
            return takeExtraction(store.db, row, answer);
        });
    if (!taken)
        co_return fail(taken.error());
    m_refused += taken->skipped;
    co_return true;
}

} // namespace cere::memory
