#include "base/http/retry.h"

#include "base/result.h"

#include <algorithm>

namespace cere::http {
namespace {

std::chrono::duration<double> requestedWait(QByteArray header, const QDateTime& now) {
    bool isNumber = false;
    if (const double seconds = header.trimmed().toDouble(&isNumber); isNumber)
        return std::chrono::duration<double>{seconds > 0 ? seconds : 0};
    const auto date =
        QDateTime::fromString(QString::fromLatin1(header.replace("GMT", "+0000")), Qt::RFC2822Date);
    return std::chrono::milliseconds{date.isValid() ? now.msecsTo(date) : 0};
}

} // namespace

std::optional<std::chrono::milliseconds> retryDelay(const Refusal& refusal, int retriesMade, double jitter,
                                                    const QDateTime& now) {
    constexpr std::array passing{429, 500, 502, 503, 504, 529};
    if (retriesMade >= maxRetries || std::ranges::find(passing, refusal.status) == passing.end())
        return std::nullopt;
    const auto requested = requestedWait(refusal.retryAfter, now);
    if (requested > 60s)
        return std::nullopt;
    const std::chrono::duration<double> backoff{(1 << retriesMade) * (1 + (jitter / 4))};
    return std::chrono::ceil<std::chrono::milliseconds>(std::max(backoff, requested));
}

} // namespace cere::http
