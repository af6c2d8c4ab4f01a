#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

inline constexpr int webQueryLimit = 500;

struct WebQuery {
    json::Text<1, webQueryLimit> query;
};
BOOST_DESCRIBE_STRUCT(WebQuery, (), (query))

/// Its texts come from strangers.
struct WebResult {
    QString title;
    QString url;
    QString snippet;
};
BOOST_DESCRIBE_STRUCT(WebResult, (), (title, url, snippet))

struct WebSearch {
    QString engine; ///< The name of the one that answered.
    QList<WebResult> results;
    QStringList fallbacks; ///< Why each engine before it was passed over.
};
BOOST_DESCRIBE_STRUCT(WebSearch, (), (engine, results, fallbacks))

struct WebAddress {
    json::Text<1, 4000> url;
};
BOOST_DESCRIBE_STRUCT(WebAddress, (), (url))

/// Its texts come from strangers.
struct WebPage {
    QString url; ///< Where the redirects ended.
    QString title;
    QString text;
    bool cut = false; ///< The page is longer than Cere reads.
};
BOOST_DESCRIBE_STRUCT(WebPage, (), (url, title, text, cut))

inline constexpr rpc::Method<WebQuery, WebSearch> searchWeb{"web.search",
                                                            "Sends a query to the search engine."};
inline constexpr rpc::Method<WebAddress, WebPage> readWeb{"web.read", "Gives the text of a public page."};

} // namespace cere::protocol
