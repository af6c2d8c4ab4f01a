#pragma once

#include "protocol/settingspec.h"

/// Settings > Cere Mobile.
namespace cere::settings {

Result<QString> tidyPhoneAddress(const QString& typed);
Result<QString> tidyHostname(const QString& typed);
Result<QString> tidyPemPath(const QString& typed);
Result<QString> tidyNtfyTopic(const QString& typed);

struct LocalAddress {
    QString address;
    QString interface;
};
/// The addresses of this computer that the gateway would accept.
QList<LocalAddress> localAddresses();

inline constexpr Setting<bool> phoneEnabled{
    {.key = "phone.enabled",
     .category = "Cere Mobile",
     .section = "Gateway",
     .label = "Let phones connect",
     .help = "Opens a port on the addresses below. There is no relay and no account."}};

inline constexpr Setting<QStringList> phoneAddresses{
    {.key = "phone.addresses",
     .category = "Cere Mobile",
     .section = "Gateway",
     .label = "Addresses to listen on",
     .help = "This computer's own, on your LAN or WireGuard. The first goes into the pairing code.",
     .placeholder = "192.168.1.20",
     .max = 8,
     .tidy = tidyPhoneAddress}};

inline constexpr Setting<qint64> phonePort{
    {.key = "phone.port",
     .category = "Cere Mobile",
     .section = "Gateway",
     .label = "Port",
     .help = "After a change of address or port, pair each phone again.",
     .min = 1024,
     .max = 65'535},
    8473};

inline constexpr Setting<QString> phoneNtfy{
    {.key = "phone.ntfy",
     .category = "Cere Mobile",
     .section = "Alerts",
     .label = "ntfy topic",
     .help =
         "While the app is closed, this address is told that something waits or has ended, and never what.",
     .placeholder = "None",
     .tidy = tidyNtfyTopic}};

inline constexpr Setting<QString> phoneHostname{
    {.key = "phone.hostname",
     .category = "Cere Mobile",
     .section = "Your own name and certificate",
     .label = "Host name",
     .help = "A name that leads to one of the addresses, such as this computer's on Tailscale.",
     .placeholder = "None",
     .max = 253,
     .tidy = tidyHostname}};

inline constexpr Setting<QString> phoneCertificate{
    {.key = "phone.certificate",
     .category = "Cere Mobile",
     .section = "Your own name and certificate",
     .label = "Certificate file",
     .help = "PEM, with its chain. It is read again when it is renewed.",
     .placeholder = "Cere makes one",
     .tidy = tidyPemPath}};

inline constexpr Setting<QString> phoneKey{{.key = "phone.key",
                                            .category = "Cere Mobile",
                                            .section = "Your own name and certificate",
                                            .label = "Key file",
                                            .help = "PEM, with no passphrase.",
                                            .placeholder = "In the certificate file",
                                            .tidy = tidyPemPath}};

} // namespace cere::settings
