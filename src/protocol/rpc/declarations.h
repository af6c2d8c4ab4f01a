#pragma once

#include "base/json.h"

namespace cere {

BOOST_DESCRIBE_ENUM(ErrorCode, ParseError, InvalidRequest, UnknownMethod, InvalidParams, NotFound, Conflict,
                    Forbidden, NeedsTrust, Unavailable, Storage, Cancelled, Timeout, Disconnected)

namespace rpc {

/// Who is on the other end of a connection.
enum class Caller {
    User = 1,          ///< The desktop user, through the interface, the command line or a script.
    Agent = 2,         ///< A process that Cere started, or any descendant of one.
    Stranger = 4,      ///< A client of the phone gateway that has not signed in.
    Phone = 8,         ///< A paired phone that has.
    SigningPhone = 16, ///< The same, in a request that it has signed.
};
BOOST_DESCRIBE_ENUM(Caller, User, Agent, Stranger, Phone, SigningPhone)
using Callers = QFlags<Caller>;

/// These open a declaration to phones, within their grants. Whatever changes something must be signed.
inline constexpr Callers phonesRead{Caller::User, Caller::Phone};
inline constexpr Callers phonesSign{Caller::User, Caller::SigningPhone};

/// The parameters or result of a method that has none.
struct Nothing {};
BOOST_DESCRIBE_STRUCT(Nothing, (), ())

template <class Params, class Reply = Nothing>
struct Method {
    const char* name;
    const char* summary;
    Callers callers = Caller::User;
};

template <class Payload>
struct Event {
    const char* name;
    const char* summary;
    Callers hearers = Caller::User;
};

} // namespace rpc
} // namespace cere
