{
  "name": "DryspellGame",
  "resourceType": "GMScript",
  "resourceVersion": "1.0",
  "parent": { "name": "Scripts", "path": "folders/Scripts.yy" },
  "isCompatibility": false,
  "isDnD": false
}
