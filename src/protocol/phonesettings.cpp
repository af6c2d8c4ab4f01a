#include "protocol/phonesettings.h"

#include "base/paths.h"
#include "base/serveraddress.h"

#include <QNetworkInterface>

namespace cere::settings {
namespace {

bool isPrivate(const QHostAddress& address) {
    // The last of IPv4's is the shared range, which Tailscale uses.
    constexpr std::array ranges{"127.0.0.0/8"_L1,   "10.0.0.0/8"_L1, "172.16.0.0/12"_L1, "192.168.0.0/16"_L1,
                                "100.64.0.0/10"_L1, "::1/128"_L1,    "fc00::/7"_L1};
    return std::ranges::any_of(
        ranges, [&](const QString& range) { return address.isInSubnet(QHostAddress::parseSubnet(range)); });
}

} // namespace

Result<QString> tidyPhoneAddress(const QString& typed) {
    // As `ip address` prints it, or in an URL's brackets.
    const QHostAddress address{typed.section(u'/', 0, 0).remove(u'[').remove(u']')};
    if (!isPrivate(address))
        return fail(
            ErrorCode::InvalidParams,
            u"expected a private address of this computer, such as 192.168.1.20, with no port. A wildcard or a public address is never used"_s);
    return address.toString();
}

QList<LocalAddress> localAddresses() {
    QList<LocalAddress> found;
    for (const auto& interface : QNetworkInterface::allInterfaces()) {
        for (const auto& entry : interface.addressEntries()) {
            if (isPrivate(entry.ip()) && !entry.isTemporary())
                found.append({.address = entry.ip().toString(), .interface = interface.name()});
        }
    }
    return found;
}

Result<QString> tidyHostname(const QString& typed) {
    static const QRegularExpression name{uR"(^(?:https://)?((?:[a-z0-9-]+\.)*[a-z][a-z0-9-]*)\.?/?$)"_s};
    if (const auto match = name.match(typed.toLower()); match.hasMatch())
        return match.captured(1);
    return fail(ErrorCode::InvalidParams, u"expected a host name with no port, such as desk.example.net"_s);
}

Result<QString> tidyPemPath(const QString& typed) {
    const QFileInfo file{paths::expandHome(typed)};
    if (!file.isAbsolute() || !file.isFile())
        return fail(ErrorCode::InvalidParams, u"expected the whole path of a file"_s);
    return file.filePath();
}

Result<QString> tidyNtfyTopic(const QString& typed) {
    static const QRegularExpression topic{uR"(/[\w-]{1,64}$)"_s};
    const auto url = parseServerAddress(typed.contains("://"_L1) ? typed : "https://"_L1 + typed, 443);
    if (!url || !topic.match(url->path()).hasMatch() || !url->userInfo().isEmpty())
        return fail(
            ErrorCode::InvalidParams,
            u"expected a topic's address with no password, such as https://ntfy.example.net/my-topic"_s);
    return url->toString();
}

} // namespace cere::settings
