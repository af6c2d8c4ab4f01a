#pragma once

#include "protocol/settingspec.h"

/// Settings > Knowledge > Web search.
namespace cere::settings {

enum class WebEngine { Automatic, DuckDuckGo, Brave, Mojeek, Searxng };

/// In the order of `WebEngine`. The setting holds one of them in lower case.
inline constexpr std::array webEngineNames{"Automatic"_L1, "DuckDuckGo"_L1, "Brave"_L1, "Mojeek"_L1,
                                           "SearXNG"_L1};

std::optional<WebEngine> webEngineNamed(const QString& name);
Result<QString> tidyWebEngine(const QString& typed);
Result<QString> tidySearxngAddress(const QString& typed);
/// Gives `scheme://host:port`.
Result<QString> tidyLocalSite(const QString& typed);
QString originOf(const QUrl& url);

inline constexpr Setting<bool> webEnabled{{.key = "web.enabled",
                                           .category = "Knowledge",
                                           .section = "Web search",
                                           .label = "Let models search the web",
                                           .help = "Queries go to the search engine, and reading a page "
                                                   "contacts its site. Agents use their own search."}};

inline constexpr Setting<QString> webEngine{{.key = "web.engine",
                                             .category = "Knowledge",
                                             .section = "Web search",
                                             .label = "Search engine",
                                             .help = "Automatic tries DuckDuckGo, then Brave, then Mojeek. "
                                                     "Choose one, or SearXNG, to keep queries with it.",
                                             .tidy = tidyWebEngine},
                                            "automatic"};

inline constexpr Setting<QString> webSearxngUrl{
    {.key = "web.searxngUrl",
     .category = "Knowledge",
     .section = "Your own web servers",
     .label = "SearXNG address",
     .help = "It may be local. Its search.formats must include json.",
     .placeholder = "None",
     .tidy = tidySearxngAddress}};

inline constexpr Setting<QStringList> webLocalSites{
    {.key = "web.localSites",
     .category = "Knowledge",
     .section = "Your own web servers",
     .label = "Local sites that models may read",
     .help = "The reader refuses every address that is not public, except these.",
     .placeholder = "http://localhost:8000",
     .max = 20,
     .tidy = tidyLocalSite}};

} // namespace cere::settings
