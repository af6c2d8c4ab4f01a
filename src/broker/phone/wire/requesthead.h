#pragma once

#include <QByteArray>
#include <QHash>

#include <optional>

namespace cere::phone {

/// The head of a GET request, which is the only kind that the gateway takes.
struct RequestHead {
    static constexpr qsizetype limit = 8192;
    static constexpr QByteArrayView ending{"\r\n\r\n"};

    QByteArray path;                       ///< Without its query.
    QHash<QByteArray, QByteArray> headers; ///< By their names in lower case.

    /// `text` is without its `ending`. A request with a body, or two of a header that decides access, is
    /// refused.
    static std::optional<RequestHead> parse(const QByteArray& text) {
        const auto lines = text.split('\n');
        const auto words = lines.first().trimmed().split(' ');
        if (words.size() != 3 || words[0] != "GET" || !words[1].startsWith('/') ||
            !words[2].startsWith("HTTP/1."))
            return std::nullopt;
        RequestHead head{.path = words[1].split('?').first()};
        for (const auto& line : lines.sliced(1)) {
            const auto colon = line.indexOf(':');
            const auto name = line.left(colon).toLower();
            const bool isRepeated = head.headers.contains(name) && (name == "host" || name == "origin");
            if (colon <= 0 || isRepeated || name == "content-length" || name == "transfer-encoding")
                return std::nullopt;
            head.headers.insert(name, line.sliced(colon + 1).trimmed());
        }
        return head;
    }
};

} // namespace cere::phone
