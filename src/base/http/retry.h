#pragma once

#include <QByteArray>
#include <QDateTime>

#include <chrono>
#include <optional>

namespace cere::http {

inline constexpr int maxRetries = 3;

struct Refusal {
    int status = 0;
    QByteArray retryAfter; ///< The header: seconds or a date.
};

/// How long to wait before trying again, or nothing if the request must fail now.
/// `jitter` is a random number from 0 to 1.
std::optional<std::chrono::milliseconds> retryDelay(const Refusal& refusal, int retriesMade, double jitter,
                                                    const QDateTime& now);

} // namespace cere::http
