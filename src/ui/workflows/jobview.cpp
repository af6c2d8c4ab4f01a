#include "ui/workflows/jobview.h"

namespace cere::ui {

Task<Result<QJsonValue>> JobView::callNamed(const char* method, QJsonObject params) {
    co_return co_await client().callByName(QLatin1StringView{method}, params, {});
}

void JobView::follow(Task<Result<QJsonValue>> job, Then then) {
    ++m_pending;
    emit statusChanged();
    QCoro::connect(std::move(job), this, [this, then = std::move(then)](const Result<QJsonValue>& reply) {
        --m_pending;
        if (!reply) {
            tell({}, reply.error().message);
            m_conflicted = reply.error().code == ErrorCode::Conflict;
        } else if (then) {
            then(*reply);
        }
        emit statusChanged();
    });
}

void JobView::tell(const QString& remark, const QString& error) {
    m_remark = remark;
    m_error = error;
    m_conflicted = false;
    emit statusChanged();
}

} // namespace cere::ui
