#include "broker/memory/projection.h"

#include "broker/settings/settings.h"

namespace cere::memory {

QString Projection::address() const {
    return m_settings.get(*m_backend.address);
}

Task<Result<bool>> Projection::step() {
    const auto wanted = address();
    if (wanted.isEmpty() ? m_isIdle || !m_vault.isEnabled() : !m_vault.exists() && !m_vault.isEnabled())
        co_return false;
    const auto next = co_await m_vault.run<ProjectionStep>(
        [backend = name(), wanted](Store& store) { return nextStep(store.db, backend, wanted); });
    if (!next)
        co_return fail(next.error());
    const bool isDone = next->kind == ProjectionStep::None;
    m_isIdle = isDone && wanted.isEmpty();
    if (std::exchange(m_isUpToDate, isDone) != isDone)
        emit progressed();
    if (isDone || (!m_vault.isEnabled() && next->kind != ProjectionStep::Erase))
        co_return false;

    for (auto request : m_backend.requestsFor(*next)) {
        request.retries = false;
        request.silenceLimit = 1min;
        const auto done = m_backend.check(*next, co_await http::fetchJson(request, m_vault.validity()));
        // A server that is no longer wanted may be gone for good.
        if (!done && (next->address == wanted || done.error().code == ErrorCode::Cancelled))
            co_return fail(done.error());
    }
    co_return co_await m_vault.run<bool>([step = *next](Store& store) {
        acknowledge(store.db, step);
        return true;
    });
}

Task<Result<QStringList>> Projection::suggest(Question question, std::stop_token stop) {
    if (address().isEmpty())
        co_return {};
    const auto query = co_await m_vault.run<ProjectionQuery>([backend = name(), question](Store& store) {
        return queryFor(store.db, backend, question.project, question.text);
    });
    if (!query)
        co_return fail(query.error());
    if (query->generation.isEmpty())
        co_return problem().isEmpty() ? Result<QStringList>{} : fail(ErrorCode::Unavailable, problem());
    auto request = m_backend.search(address(), *query, question.embedding.value_or(Embedding{}).vector);
    if (!request)
        co_return {};
    const http::Outcome<QJsonObject> late = std::unexpected{
        http::Failure{.error = {.code = ErrorCode::Timeout, .message = u"It did not answer in time."_s}}};
    request->retries = false;
    request->silenceLimit = 10s;
    const auto reply =
        m_searchesRest.hasExpired() ? co_await within(1s, http::fetchJson(*request, stop), late) : late;
    if (!reply && reply.error().error.code == ErrorCode::Timeout && m_searchesRest.hasExpired())
        m_searchesRest.setRemainingTime(10s);
    co_return reply ? m_backend.idsIn(*reply) : fail(reply.error().error);
}

} // namespace cere::memory
