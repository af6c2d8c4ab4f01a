#include "broker/web/addresses.h"

#include "base/text.h"

#include <QRegularExpression>

namespace cere::web {
namespace {

struct Range {
    const char* subnet;
    const char* kind;
};

constexpr std::array refusedRanges{
    Range{"0.0.0.0/8", "a reserved"},
    Range{"10.0.0.0/8", "a private"},
    Range{"100.64.0.0/10", "a shared"},
    Range{"127.0.0.0/8", "a loopback"},
    Range{"169.254.0.0/16", "a link-local"},
    Range{"172.16.0.0/12", "a private"},
    Range{"192.0.0.0/24", "a protocol-assignment"},
    Range{"192.0.2.0/24", "a documentation"},
    Range{"192.88.99.0/24", "a 6to4 relay"},
    Range{"192.168.0.0/16", "a private"},
    Range{"198.18.0.0/15", "a benchmarking"},
    Range{"198.51.100.0/24", "a documentation"},
    Range{"203.0.113.0/24", "a documentation"},
    Range{"224.0.0.0/4", "a multicast"},
    Range{"240.0.0.0/4", "a reserved"},
    Range{"::1/128", "a loopback"},
    Range{"2001::/23", "a protocol-assignment"},
    Range{"2001:db8::/32", "a documentation"},
    Range{"2002::/16", "a 6to4"},
    Range{"2620:4f:8000::/48", "a special-purpose"},
    Range{"3ffe::/16", "a reserved"},
    Range{"3fff::/20", "a documentation"},
    Range{"fc00::/7", "a private"},
    Range{"fe80::/10", "a link-local"},
};

bool isIn(const QHostAddress& address, const char* subnet) {
    return address.isInSubnet(QHostAddress::parseSubnet(QLatin1StringView{subnet}));
}

} // namespace

QString objectionTo(const QHostAddress& address) {
    for (const auto& [subnet, kind] : refusedRanges) {
        if (isIn(address, subnet))
            return QLatin1StringView{kind} + " address"_L1;
    }
    // Outside global unicast lie the IPv6 forms that wrap an IPv4 address.
    const bool isPublic = address.protocol() == QAbstractSocket::IPv4Protocol || isIn(address, "2000::/3");
    return isPublic ? QString{} : u"a special-purpose address"_s;
}

Result<QUrl> pageAddress(const QString& typed) {
    static const QRegularExpression padding{uR"(^[\s"'<]+|[\s"'>]+$)"_s};
    static const QRegularExpression scheme{uR"(^[a-zA-Z][a-zA-Z0-9+.-]*:(?!\d+([/?#]|$)))"_s};
    const auto bare = QString{typed}.remove(padding);
    const QUrl url{bare.contains(scheme) ? bare : "https://"_L1 + bare};
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http"_L1 && url.scheme() != "https"_L1))
        return fail(ErrorCode::InvalidParams,
                    u"“%1” is not an HTTP or HTTPS address."_s.arg(text::elided(bare, 120)));
    if (!url.userInfo().isEmpty())
        return fail(ErrorCode::InvalidParams, u"An address with a user name or password is not read."_s);
    return url;
}

} // namespace cere::web
