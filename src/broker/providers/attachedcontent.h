#pragma once

#include "broker/providers/toolhost.h"

namespace cere {

/// A message as a model gets it.
struct AttachedContent {
    QString text; ///< With each text file after it, in a fence.
    QList<Image> images;
    QString problem; ///< Names a file that could not be read. The text says so in its place.
};

/// Reads `attachments` off the event loop.
Task<AttachedContent> withAttachments(QString text, QList<protocol::Attachment> attachments);

} // namespace cere
