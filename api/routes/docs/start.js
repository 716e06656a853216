// validatorUrl is off, because it would send the document to the internet.
SwaggerUIBundle({ url: "/api/v1/openapi.json", dom_id: "#docs", validatorUrl: null, deepLinking: true });
