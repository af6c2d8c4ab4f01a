#include "protocol/personasettings.h"

#include "base/text.h"

namespace cere::settings {

Result<QString> tidyAssistantName(const QString& typed) {
    return text::withoutControls(typed.simplified());
}

Result<QString> tidyPersonality(const QString& typed) {
    return QString{typed}.remove(QChar::ByteOrderMark).replace("\r\n"_L1, "\n"_L1).trimmed();
}

} // namespace cere::settings
