#pragma once

#include "base/async.h"
#include "protocol/web.h"
#include "protocol/websettings.h"

namespace cere::web {

/// Only `Automatic` ever sends a query to more than one engine. A CAPTCHA or a rate limit is an error.
Task<Result<protocol::WebSearch>> search(QString query, settings::WebEngine engine, QUrl searxng,
                                         std::stop_token stop);

} // namespace cere::web
