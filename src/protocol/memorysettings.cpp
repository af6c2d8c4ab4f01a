#include "protocol/memorysettings.h"

#include "base/serveraddress.h"

namespace cere::settings {
namespace {

Result<QString> tidyLoopbackAddress(const QString& typed, int port) {
    const auto address = parseServerAddress(typed, port);
    if (!address || !isLoopback(*address) || !address->userInfo().isEmpty()) {
        return fail(
            ErrorCode::InvalidParams,
            u"expected an address on this computer with no password, such as 127.0.0.1:%1"_s.arg(port));
    }
    return address->toString();
}

} // namespace

Result<QString> tidyQdrantAddress(const QString& typed) {
    return tidyLoopbackAddress(typed, 6333);
}

Result<QString> tidyNeo4jAddress(const QString& typed) {
    return tidyLoopbackAddress(typed, 7474);
}

} // namespace cere::settings
