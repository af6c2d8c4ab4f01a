#pragma once

#include <QString>

#include <chrono>
#include <expected>

namespace cere {

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

enum class ErrorCode {
    ParseError,
    InvalidRequest,
    UnknownMethod,
    InvalidParams,
    NotFound,
    Conflict,
    Forbidden,
    NeedsTrust,
    Unavailable,
    Storage,
    Cancelled,
    Timeout,
    Disconnected,
};

struct Error {
    ErrorCode code;  ///< What callers branch on.
    QString message; ///< What a person reads: what failed and what to try. Never a secret.
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(Error error) {
    return std::unexpected{std::move(error)};
}

inline std::unexpected<Error> fail(ErrorCode code, QString message) {
    return fail(Error{.code = code, .message = std::move(message)});
}

} // namespace cere
