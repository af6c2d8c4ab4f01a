#pragma once

#include "base/async.h"

#include <QDeadlineTimer>
#include <QUrl>

namespace cere::web {

/// After decompression. The rest of a longer body is left unread.
inline constexpr qsizetype bodyLimit = qsizetype{4} << 20;

struct Download {
    QUrl url;
    QByteArray form; ///< Makes it a POST.
    bool mayBeLocal = false;
    QDeadlineTimer deadline;
};

struct Response {
    int status = 0;
    QString type; ///< In lower case, without its parameters.
    QString charset;
    QUrl redirect;
    QByteArray body; ///< Empty unless it is text that came with a status of success.
    bool cut = false;

    bool isHtml() const;
    bool isText() const;
};

/// One request, which follows no redirect and carries no cookie. It looks the host up once, refuses it if any
/// of its addresses is not public, and connects to an address that it checked.
Task<Result<Response>> download(Download request, std::stop_token stop);

} // namespace cere::web
