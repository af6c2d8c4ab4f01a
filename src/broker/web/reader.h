#pragma once

#include "base/async.h"
#include "protocol/web.h"

namespace cere::web {

/// The text of a page. Each step of a redirect must be public, or one of `localSites`.
Task<Result<protocol::WebPage>> readPage(QString address, QStringList localSites, std::stop_token stop);

} // namespace cere::web
