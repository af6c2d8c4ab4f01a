#include "broker/keys/keyfile.h"

#include "base/json.h"
#include "base/savefile.h"

namespace cere::keyfile {
namespace {

constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;

} // namespace

Result<Entries> read(const QString& path) {
    QFile file{path};
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::Storage, u"Could not read %1: %2."_s.arg(path, file.errorString()));
    file.setPermissions(ownerOnly); // A copy from a backup may have lost its mode.
    const auto parsed = json::parse(file.readAll());
    if (!parsed || !parsed->isObject())
        return fail(ErrorCode::Storage, u"%1 is damaged. Delete it, and save your keys again."_s.arg(path));

    Entries entries;
    const auto object = parsed->toObject();
    for (const auto& provider : object.keys()) {
        const auto entry = object[provider];
        entries[provider] = {.origin = entry["origin"_L1].toString(), .key = entry["key"_L1].toString()};
    }
    return entries;
}

Result<Entries> change(const QString& path, const QString& provider, const std::optional<Entry>& entry) {
    auto entries = read(path);
    if (!entries)
        return entries;
    if (entry)
        entries->insert(provider, *entry);
    else
        entries->remove(provider);

    QJsonObject object;
    for (auto each = entries->cbegin(); each != entries->cend(); ++each)
        object[each.key()] = QJsonObject{{"origin", each->origin}, {"key", each->key}};
    if (const auto saved = saveFile(path, json::serialise(object) + '\n', Readers::OwnerAlone); !saved)
        return fail(ErrorCode::Storage, saved.error().message + " The keys are as they were."_L1);
    return entries;
}

} // namespace cere::keyfile
