document.body.append("Sealtrail");
